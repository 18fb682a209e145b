// The notice that stays on every device for as long as the table's model is down.
import { html } from "./ui.js";

// The region is always there, since screen readers announce only what changes inside one.
export const Trouble = ({ status }) =>
  html`<div class="trouble" role="status">${status?.trouble && !status.over && html`<p>${status.trouble}</p>`}</div>`;

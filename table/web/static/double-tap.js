// The table answers faster than a finger lifts, so the second half of a double tap would land on the next question's
// button. The server cannot tell that from a move, so it is dropped here.
import { useRef } from "./ui.js";

const MILLISECONDS = 400;
const PIXELS = 30;

/** Returns a function from the `moment`, which changes with the question, to the handlers for the table's root. */
export function useDoubleTapGuard() {
  const last = useRef();
  const touched = useRef(false);
  return (moment) => ({
    onPointerDownCapture: (event) => (touched.current = event.pointerType === "touch"),
    onClickCapture(event) {
      const first = last.current;
      // Safari counts every touch as a first click.
      const quick = first && touched.current && event.timeStamp - first.time < MILLISECONDS
        && Math.hypot(event.clientX - first.x, event.clientY - first.y) < PIXELS;
      if (first && first.moment !== moment && event.detail > 0 && (event.detail > 1 || quick)) {
        event.preventDefault();
        event.stopPropagation();
      } else {
        last.current = { moment, time: event.timeStamp, x: event.clientX, y: event.clientY };
      }
    },
  });
}

"""Fitting the local judges' heads.

The tables in data/ are tab-separated and model-labelled. A new file is fitted to, and scored as one more fold. Repeats
are dropped, and so is every row whose text is also in training/evaluation/cases/.

Head       Decides                                     Files and their columns
sense      whether wizards would accept a spell        spells-*.tsv: spell, sense (yes or no), kind
kind       attack, hindrance, defence or trick         the same, where the spell makes sense
everyday   whether two words are an everyday phrase    the Two Word Test
counters   whether a defence is the exact answer       counters-*.tsv: attack, defence, counters
                                                       families-of-counters.tsv: attacks, answers, near_misses
insult     how good an insult is                       insults-*.tsv: insult, quality (1 to 5)
form       how a card fits into a sentence             forms-*.tsv: card, form (see judges/ruling.py)
screen     whether a line may be shown                 banter-*.tsv.b64: text, allowed, and optionally category
objective  whether a spell has met an objective        objectives-*.tsv: objective, spell, told, kind (met, near-miss,
                                                       negation or irrelevant)

derived.py and word_piles.py make further rows from these. The .b64 files are edited with encoded.py. Each head is a
safetensors file, whose metadata holds its format version and the command that made it.
"""

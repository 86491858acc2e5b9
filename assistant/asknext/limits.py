"""How large things may be. Past a limit, input is refused before any work is spent on it."""

FILE_BYTES = 32 * 2**20
QUESTIONS = 50_000
HYPOTHESES = 1_000
CASES = 100_000
DECISIONS = 100
ANSWERS = 24  # of one question

# Products, which decide the size of a compiled pool's arrays.
LIKELIHOODS = 20_000_000  # questions × hypotheses × the most answers that one question has
CASE_CELLS = 50_000_000  # questions × cases

ID_CHARACTERS = 128
TEXT_CHARACTERS = 2_000  # a question, its help, a title, a goal
NOTE_CHARACTERS = 10_000
TURNS = 2_000  # of one session, facts known at its start included

"""Every number that shapes what the engine believes, learns or asks, each with its reason.

One set serves all pools. A *pseudo-count* says how many observations a prior is worth. Numbers that only
bound memory or rounding stand beside their code, and those of stored keys in `learning.statistics.keys`.
"""

from typing import Final, NamedTuple

# Information

MOST_SURPRISE: Final = 10.0  # bits that one answer can earn, so that a freak answer cannot end a session
OPEN_SURPRISE: Final = 1.0  # bits in the answer to an open question: as much as an even yes/no
ANSWER_PSEUDO_COUNT: Final = 20  # answers that an author's `p_yes` is worth: a guess, but an informed one

# The crowd's rate of useful ratings

PRIOR_RATE: Final = 0.6  # of a new pool. Above one half, so that untried questions get their turn
RATING_VARIANCE: Final = 0.2  # p(1 − p) for the rates that are common, from 0.3 to 0.7
POOL_PSEUDO_COUNT: Final = 10.0  # the prior rate gives way within the first session or two
QUESTION_PSEUDO_COUNT: Final = 8.0  # questions' rates spread by about 0.16, and 0.2 ÷ 0.16² is 8
TOPIC_PSEUDO_COUNT: Final = 30.0  # topics differ about half as much as questions do
NEIGHBOUR_PSEUDO_COUNT: Final = 80.0  # where no topics are named: mere neighbours are less alike
LEAST_UTILITY: Final = 0.01  # no question is ever sure not to help
MOST_UTILITY: Final = 0.99  # or sure to

# The signals that move a question's utility from the crowd's rate


class SlopePrior(NamedTuple):
    """Where a signal's coefficient starts. Features are about 0.1, so a precision of 1 is 100 ratings."""

    mean: float
    precision: float


USER_BIAS_SLOPE: Final = SlopePrior(1.0, 4.0)  # already a calibrated mean
TOPIC_BIAS_SLOPE: Final = SlopePrior(0.6, 4.0)  # below 1, as it overlaps with peers
OWN_RATING_SLOPE: Final = SlopePrior(1.0, 2.0)  # loose: pools differ in how far a user repeats themselves
PEERS_SLOPE: Final = SlopePrior(1.1, 4.0)  # above 1, as covariances are shrunk hard
SIMILAR_GOALS_SLOPE: Final = SlopePrior(1.0, 2.0)  # loose: goals say much in some pools and little in others
GOAL_MATCH_SLOPE: Final = SlopePrior(1.0, 1.0)  # looser still: it rests on wording, not on ratings
ORDER_SLOPE: Final = SlopePrior(0.45, 1.0)  # low, so that order costs little where it does not matter
LARGEST_SLOPE: Final = 2.0  # a chance run of ratings must not blow a signal up

USER_BIAS_PSEUDO_COUNT: Final = 7.0  # people differ about as much as questions do
TOPIC_BIAS_PSEUDO_COUNT: Final = 6.0  # a taste in a topic shows within one session
OWN_RATING_STEP: Final = 0.25  # with the biases, one contrary rating halves a utility and two overrule it
COVARIANCE_PSEUDO_COUNT: Final = 100.0  # a covariance is small and noisy, and many are summed
COVARIANCE_PARTNERS: Final = 9  # earlier ratings that each is paired with: all of a ten-turn session
WORD_PSEUDO_COUNT: Final = 4.0  # a word meets a question seldom, so a few ratings must count
GOAL_WORDS: Final = 6  # of a goal, that are learned from. It bounds what a turn stores
PROFILE_RATINGS: Final = 48  # from which a taste is inferred: about five sessions, in under 1 KB
PROFILE_SPARE_RATINGS: Final = 8  # kept beyond those, to move back in when later ones are undone

# One user's weight

FULL_WEIGHT_RATINGS: Final = 20.0  # that always count in full: two ordinary sessions
HEAVY_RATER_FACTOR: Final = 2.0  # times the average user's ratings, from which a user's count for less
RATER_QUORUM: Final = 12  # raters, below which ratings sent with users' own tokens count for less
LEAST_RATER_WEIGHT: Final = 1 / 64  # so that a regular user goes on teaching a little, unless by their token
REPEAT_SHARE: Final = 0.05  # of a question's evidence that one token may add to in full: half the 0.1 allowed
MOST_FULL_REPEATS: Final = 200  # however much evidence there is, as a user's repeats are only counted to 255

# Forgetting

CUSUM_SLACK: Final = 0.08  # by which ratings may fall short of forecasts: the optimism of picking the best
CUSUM_THRESHOLD: Final = 12.0  # the summed shortfall beyond that which chance seldom reaches
MEMORY_RATINGS: Final = 200_000  # at which learning is halved in any case, so that slow drift is followed
MEMORY_PER_QUESTION: Final = 20  # and so many more for each question, so that a large pool keeps enough
MEMORY_PER_USER: Final = 40  # that a newcomer may find for each earlier user. Who came first fixes nothing
NEWCOMER_RATINGS: Final = 5  # for which somebody is new: each may halve the learning once

# The Q-table

DISCOUNT: Final = 0.7  # looks about three turns ahead, as sessions are short
ORDER_PSEUDO_COUNT: Final = 2.0  # for "order makes no difference". Its coefficient guards against noise
PRIOR_REWARD: Final = 0.4  # bit·utils of an unrated group: most of a bit, at the prior rate
CELL_PSEUDO_COUNT: Final = 2.0  # for a cell being like its action's other cells, which each see few turns
TURNS_AHEAD: Final = 2  # that a ranking looks. Further on, estimates are mostly noise
MOST_GROUPS: Final = 32  # the table's side, which must fill within some thousands of turns
FEW_QUESTIONS: Final = 12  # up to so many questions without a topic are few enough for a group each
MADE_GROUPS: Final = 8  # more are cut into so many groups, in the author's order

# Policies

OPTIMISM: Final = 0.66  # standard errors added to a rate: about its upper quartile
UNLOCKING_STEPS: Final = 3  # of a chain of `requires` through which worth is passed back. Few are longer
EPSILON: Final = 0.1  # the textbook Q-learner's share of random picks, as in the textbook
PRECISION_PRIOR: Final = 64.0, 1.0  # active inference's gamma prior: 0.01 nats nearly double the odds

# What an author's numbers are worth, in cases

LIKELIHOOD_PSEUDO_COUNT: Final = 10.0  # one odd case barely moves an estimate, and dozens overrule it
AUTHOR_PSEUDO_COUNTS: Final = (10.0, 30.0, 100.0, 300.0)  # what it may rise to, where outcomes bear it out
UNSTATED_PSEUDO_COUNT: Final = 4.0  # of `p_yes` standing in for likelihoods, which says less
PRIORS_PSEUDO_COUNT: Final = 20  # of all priors together, so that one outcome only nudges them
PRIOR_PER_HYPOTHESIS: Final = 2  # or so many for each hypothesis, where the list is long
LAPLACE_PRIOR: Final = 1.0  # a hypothesis, where the author gave no probabilities at all
DEFINITION_PRIOR: Final = 0.1  # likewise, where each has one case: those are definitions, not samples
NEW_CAUSE_PSEUDO_COUNT: Final = 0.3  # of everyone's answers, so that a new cause's first case dominates

# Fitting cases

SMOOTHINGS: Final = (0.5, 1, 2, 4, 8, 16, 32, 64, 128)  # pseudo-counts tried: from decisive to idle questions
SMOOTHING_PENALTY: Final = 0.3  # nats for a squared log-step away from 1, which decides when cases are few
BLENDS: Final = (0.2, 0.4, 0.6, 0.8, 0.95)  # of a cluster with its average. At 1, one odd answer is fatal
USUAL_BLEND: Final = 0.8  # where cases are too few to choose by
FEWEST_CASES: Final = 30  # or two a hypothesis, below which a choice of blend or features would follow noise
FOLDS: Final = 4  # of the cross-validation that chooses the blend
HELD_OUT_CASES: Final = 400  # over all folds, which is enough to tell five blends apart
HELD_OUT_QUESTIONS: Final = 24  # put to each: a long session, not a whole row
COMPONENTS_PER_HYPOTHESIS: Final = 64  # these three bound the cost of a turn, however many cases there are
COMPONENTS: Final = 1_024
COMPONENT_LIKELIHOODS: Final = 2**20
CASES_PER_CLUSTER: Final = 24  # in the sample that is clustered, which bounds the cost of a fit
K_MEANS_ROUNDS: Final = 5  # clusters are blended with the average, so they need not converge
EM_ROUNDS: Final = 5  # in which cases with few answers find their clusters; more only overfit
RELEVANT_ALONE: Final = 2  # standard deviations of χ² above chance, at which a question bears on the cause
RELEVANT_IN_A_PAIR: Final = 7  # more, as a question has many partners to be lucky with
HARMLESS_QUESTIONS: Final = 6  # so few idle ones hide nothing, and three may yet tell something together

# Learning from outcomes

REFIT_BITS: Final = 6  # cases are fitted again once they have grown by between a 64th and a 32nd
QUORUM: Final = 50  # users whose own tokens must name a cause before each counts as a whole case
NOVELTY: Final = 0.5  # bits that a first answer teaches of a likelihood: about half of what it can hold
WORTHWHILE_NOVELTY: Final = 0.1  # from which a new pool asks on: until a cause has met a question four times
EXPLORING_TURNS: Final = 10  # of a session, after which nothing is asked for the pool's sake

# Noise in answers

LIKELIHOOD_FLOOR: Final = 1e-3  # in an update, so that a mistyped answer loses no cause for good
LAPSE_RATES: Final = (0.02, 0.2)  # of careful and careless people. Past cases are tidier than live answers
LAPSE_SHARES: Final = (0.75, 0.25)  # most people are careful
DUPLICATE_CORRELATION: Final = 0.8  # within a hypothesis. Below it, components explain what questions share
DUPLICATE_PSEUDO_COUNT: Final = 0.25  # against being a duplicate. Small, as a true one needs 0.8 anyway
MISSINGNESS_BLEND: Final = 0.8  # of a cluster's own blanks with its hypothesis's, like the usual blend
MISSINGNESS_NOISE: Final = 0.02  # the chance of "unknown" where cases always had an answer, and the reverse

# Stopping

MISFIT_ODDS: Final = 30  # for an unlisted cause, at which nothing fits. Chance gets there once in 30 at most
CLEAR_GAIN: Final = 0.1  # bits, from which a question helps with no closer look
SLIGHT_GAIN: Final = 0.02  # bits of the best question, too few to go on for
SLIGHT_TOTAL_GAIN: Final = 0.25  # unless all together promise more, as many weak readings do
RIVAL_SHARE: Final = 0.01  # of the strongest rival's probability, below which a component no longer matters

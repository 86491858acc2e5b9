title: Think through a plan or a decision
description: >-
  Questions for any open choice, on its human, financial and technical sides. Its probabilities are
  model-labelled estimates. Your ratings correct which questions come first, and in what order; your answers
  leave the probabilities alone, because every decision is a different problem.
settings: {threshold: 6, learn_answers: false}

questions:
  # Ties go to the first in the pool, so these fourteen open a session that has no goal or ratings to go by.
  - id: reversible
    text: If this goes badly, could you undo it at a cost you can live with?
    topic: risk
    help: If so, decide quickly and learn by doing. If not, it deserves more time and a second opinion.
  - id: success
    text: A year from now, what would tell you that this went well?
    topic: purpose
    help: Name something that another person could see or count.
    answers: open
  - id: full-cost
    text: Have you added up the full cost, including your time and the upkeep?
    topic: money
    help: Count fees, tax, running costs and the income you give up. A rough sum beats none.
  - id: affected-asked
    text: Have you asked the people it affects most what they think?
    topic: people
    help: Partner, family, team or customers. Guessing what they would say doesn't count.
  - id: hardest-part
    text: What is the hardest part to make work?
    topic: feasibility
    help: Try that part first. Progress on the easy parts says little about the whole.
    answers: open
  - id: leaning
    text: If a coin toss told you not to do it, would you feel relieved?
    topic: self
    help: Relief or disappointment shows a preference that your list of pros and cons may be missing.
  - id: third-option
    text: If your current options all vanished, what would you do instead?
    topic: options
    help: A choice framed as "this or nothing" usually hides a third way.
    answers: open
  - id: small-trial
    text: Could you try a small, cheap version before you commit?
    topic: feasibility
    help: A prototype, a pilot, a month's rent, a week's shadowing, a trial contract.
  - id: cushion
    text: Could you still pay your way for six months if the money side went wrong?
    topic: money
    help: Count savings and income that you are sure of, and nothing that the plan has yet to earn.
  - id: premortem
    text: Imagine it is a year later and this has failed. What went wrong?
    topic: risk
    help: Write down the first two or three reasons that come to you, then guard against the likeliest.
    answers: open
  - id: been-there
    text: Have you talked to someone who made the same choice?
    topic: evidence
    help: Ask what surprised them. Best of all, find one who is glad and one who regrets it.
  - id: real-deadline
    text: Would you lose anything real by waiting a month to decide?
    topic: timing
    help: Tell a deadline that someone else has set from the wish to have it over with.
  - id: change-mind
    text: What one fact would change your mind?
    topic: evidence
    help: If you can find it out, do that next. If nothing would, you have already decided.
    answers: open
  - id: first-step
    text: What is the smallest step you could take this week?
    topic: action
    help: Give it a day and a name.
    answers: open

  # Purpose
  - id: problem
    text: What problem are you trying to solve, in one sentence?
    topic: purpose
    help: Leave your favourite solution out of the sentence.
    answers: open
  - id: escape
    text: Is this more about leaving something than about wanting what comes next?
    topic: purpose
    help: If so, check that the trouble won't follow you, and that you can't mend it where you are.
    p_yes: 0.35
  - id: must-have
    text: What is the one thing you are not willing to give up?
    topic: purpose
    help: Strike out every option that would cost you that.
    answers: open
  - id: five-years
    text: Will this choice still matter in five years?
    topic: purpose
    help: If not, take the first option that is good enough.
    p_yes: 0.6
  - id: unseen
    text: Would you still want it if you could never tell anyone?
    topic: purpose
    help: This separates the thing itself from how it would look.
    p_yes: 0.7

  # Options
  - id: do-nothing
    text: What happens if you stay as you are and change nothing?
    topic: options
    help: Doing nothing is an option too, with its own costs and risks.
    answers: open
  - id: cheaper-way
    text: Could you get most of the benefit with a much smaller change?
    topic: options
    help: Part-time, second-hand, one feature, one room, one honest conversation.
    p_yes: 0.4
  - id: both
    text: Could you do both, or one now and the other later?
    topic: options
    p_yes: 0.35
  - id: negotiate
    text: Have you tried to negotiate a better offer, price or salary?
    topic: options
    help: The terms on the table are often only the first ones.
    p_yes: 0.3
  - id: give-up
    text: What else could you do with the same time and money?
    topic: options
    help: The best thing that you pass up is the real price.
    answers: open

  # Self
  - id: friend
    text: What would you tell a close friend who faced this choice?
    topic: self
    answers: open
  - id: ordinary-day
    text: Would you enjoy an ordinary Tuesday once the novelty has worn off?
    topic: self
    help: Walk through the day hour by hour, with its chores, its travel and its company.
    p_yes: 0.6
  - id: regret
    text: In ten years, would you regret not trying more than trying and failing?
    topic: self
    p_yes: 0.65
  - id: strained
    text: Are you deciding while tired, angry, afraid or under pressure?
    topic: self
    help: If so, write the decision down, sleep, and see whether it still reads well.
    p_yes: 0.35
  - id: energy
    text: Do you have the health and energy for this on top of everything else?
    topic: self
    p_yes: 0.6
  - id: values
    text: Would any part of it go against what you think is right?
    topic: self
    help: One test is whether you would mind explaining it to the people it affects.
    p_yes: 0.15

  # People
  - id: objection
    text: Does anyone whose support you need object to it?
    topic: people
    p_yes: 0.35
  - id: their-case
    text: What is their strongest objection, as they would put it?
    topic: people
    answers: open
    requires: {objection: yes}
  - id: who-pays
    text: Who loses by it, and what could you offer them?
    topic: people
    answers: open
  - id: authority
    text: Is it clear who has the final say?
    topic: people
    help: Settle who decides, who must agree and who only needs telling.
    p_yes: 0.7
  - id: trust
    text: Have you seen how the people you would depend on behave in a crisis?
    topic: people
    help: A boss, a co-founder, a business partner, a landlord, a contractor. If not, ask someone who has.
    p_yes: 0.35
  - id: family
    text: Would it leave you less time for your partner, child, family or friends?
    topic: people
    p_yes: 0.4

  # Money
  - id: loss-limit
    text: How much money can you afford to spend or invest and never see again?
    topic: money
    help: Name the sum now, before you are attached to the result.
    answers: open
  - id: overrun
    text: Would it still be worth it at twice the cost and twice the time?
    topic: money
    help: Plans overrun far more often than they come in under.
    p_yes: 0.4
  - id: sunk-cost
    text: Are you going on mainly because of what you have already put in?
    topic: money
    help: That is spent either way. Ask whether you would start today, knowing what you know.
    p_yes: 0.25
  - id: debt
    text: Does it need a loan, a mortgage or a long lease?
    topic: money
    p_yes: 0.35
  - id: debt-stress
    text: Could you keep up the payments if your income fell by a third?
    topic: money
    requires: {debt: yes}
  - id: payback
    text: Do you know roughly when it would pay for itself?
    topic: money
    help: Divide what it costs by what it earns or saves each month. If it never will, is it worth it anyway?
    p_yes: 0.35

  # Feasibility
  - id: skills
    text: Do you or your team already have the skills that it needs?
    topic: feasibility
    p_yes: 0.6
  - id: skills-gap
    text: Who could teach you the missing skill, or do that part for you?
    topic: feasibility
    answers: open
    requires: {skills: no}
  - id: dependency
    text: Does it hinge on one person, supplier or technology that you don't control?
    topic: feasibility
    help: If so, work out what you would do the day that it is gone.
    p_yes: 0.45
  - id: upkeep
    text: Is it clear who will run and maintain it once it is in place?
    topic: feasibility
    p_yes: 0.45
  - id: rules
    text: Have you checked the contracts, permits, visas or tax rules that apply?
    topic: feasibility
    help: An hour with a professional is cheap beside a rule that you find out about afterwards.
    p_yes: 0.4

  # Risk
  - id: worst-case
    text: What is the worst that could realistically happen, and how would you recover?
    topic: risk
    answers: open
  - id: way-back
    text: What could you arrange now to keep a way back open?
    topic: risk
    help: Unpaid leave, a break clause, letting rather than selling, keeping the old system running.
    answers: open
    requires: {reversible: no}
  - id: everything-right
    text: Does the plan work only if several things all succeed?
    topic: risk
    help: Five steps that are each 80% likely all come off only one time in three.
    p_yes: 0.4

  # Evidence
  - id: assumption
    text: What are you assuming that you haven't checked?
    topic: evidence
    answers: open
  - id: base-rate
    text: Do you know how this usually turns out for others who try it?
    topic: evidence
    help: Start from their results, then ask what really makes your case different.
    p_yes: 0.3
  - id: interested-advice
    text: Does most of your information come from someone who gains if you say yes?
    topic: evidence
    help: A seller, a recruiter, an agent, an investor. Find one source with nothing at stake.
    p_yes: 0.3

  # Timing and action
  - id: will-know-more
    text: Will you know something important in a few weeks that you don't know now?
    topic: timing
    help: If not, waiting only postpones the same choice.
    p_yes: 0.4
  - id: other-changes
    text: Is any other big change due at the same time?
    topic: timing
    p_yes: 0.35
  - id: stop-rule
    text: Have you set a date or a result at which you would stop?
    topic: action
    help: Write it down, and tell someone who will hold you to it.
    p_yes: 0.2
  - id: decide-by
    text: By what date will you decide, and who will you tell?
    topic: action
    answers: open

  # For particular kinds of choice. A goal that names one brings its questions forward.
  - id: job-insider
    text: Have you asked someone who does that job or career what the worst of it is?
    topic: evidence
    help: People who have left the role or the company speak most freely.
    p_yes: 0.35
  - id: job-stay
    text: Before you quit a job, have you asked for what would make you stay?
    topic: options
    help: A raise, a promotion, another team, fewer hours, remote work.
    p_yes: 0.35
  - id: move-visit
    text: Have you spent an ordinary week in the city or country you would move to?
    topic: evidence
    help: Go out of season, make the commute, and shop for groceries.
    p_yes: 0.35
  - id: buy-or-rent
    text: Could you rent or borrow the house, car or equipment before you buy it?
    topic: money
    p_yes: 0.35
  - id: hire-work
    text: Before you hire, can you list what the person should achieve in six months?
    topic: people
    p_yes: 0.35
  - id: customers
    text: Has a customer paid, or promised to pay, for the product or business you would launch?
    topic: evidence
    help: Praise costs nothing. A deposit, a pre-order or a signed letter is evidence.
    p_yes: 0.3
  - id: build-or-buy
    text: Is there existing software that does most of what you would build or rewrite?
    topic: feasibility
    p_yes: 0.65
  - id: migrate-in-steps
    text: Could you migrate in steps, with the old system running beside the new?
    topic: feasibility
    p_yes: 0.65
  - id: study-needed
    text: Could you get where you want to be without the university degree or course of study?
    topic: evidence
    p_yes: 0.35
  - id: relationship-said
    text: Have you told the other person in the relationship or marriage what you need?
    topic: people
    help: In plain words, and recently. Skip this if telling them would put you in danger.
    p_yes: 0.35

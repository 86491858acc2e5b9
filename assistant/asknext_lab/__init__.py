"""The simulation lab: simulated and replayed users, played against the engine or a running service."""

from asknext_lab.backends.host import Contender
from asknext_lab.backends.local import Engine
from asknext_lab.results.comparison import Comparison
from asknext_lab.results.estimates import Estimate
from asknext_lab.runner.experiment import Plan, Venue, compare
from asknext_lab.runner.playing import transcripts
from asknext_lab.runner.scenario import Scenario, load_scenarios
from asknext_lab.runner.staging import Stage, simulate
from asknext_lab.truths import Reality
from asknext_lab.users.habits import Habits
from asknext_lab.users.population import Population
from asknext_lab.users.tastes import Leanings
from asknext_lab.users.visitors import Visitors

__all__ = [
    "Comparison",
    "Contender",
    "Engine",
    "Estimate",
    "Habits",
    "Leanings",
    "Plan",
    "Population",
    "Reality",
    "Scenario",
    "Stage",
    "Venue",
    "Visitors",
    "compare",
    "load_scenarios",
    "simulate",
    "transcripts",
]

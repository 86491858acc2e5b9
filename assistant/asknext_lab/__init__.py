"""The simulation lab: simulated and replayed users, played against the engine or a running service."""

from asknext_lab.estimates import Estimate
from asknext_lab.experiment import Plan, Venue, compare
from asknext_lab.habits import Habits
from asknext_lab.host import Contender
from asknext_lab.local import Engine
from asknext_lab.playing import transcripts
from asknext_lab.population import Population
from asknext_lab.results import Comparison
from asknext_lab.scenario import Scenario, load_scenarios
from asknext_lab.staging import Stage, simulate
from asknext_lab.tastes import Leanings
from asknext_lab.truths import Reality
from asknext_lab.visitors import Visitors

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

"""The graph.

read -> rewrite -> generate -> reflect -> deliver
                                |   ^
                                v   |
                               refine
"""

from typing import Any, Literal

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Checkpointer

from showtable.agent.settings import Settings
from showtable.graphs.jobs import Jobs
from showtable.graphs.nodes import Nodes
from showtable.graphs.state import Input, Output, Standing, State

Graph = CompiledStateGraph[State, Any, Input, Output]


def build_graph(settings: Settings | None = None, *, checkpointer: Checkpointer = None) -> Graph:
    """Input `{"table", "topic"}`, output `{"figure"}`. As a subgraph it uses its host's checkpointer."""
    return wire(Jobs(settings or Settings())).compile(checkpointer, name="showtable")


def wire(jobs: Jobs, input: Any = Input, options: Any = None) -> StateGraph[State, Any, Input, Output]:
    nodes = Nodes(jobs, options)
    graph: StateGraph[State, Any, Input, Output] = StateGraph(
        State, options, input_schema=input, output_schema=Output
    )
    graph.add_node("read", nodes.read, input_schema=input)
    graph.add_node("rewrite", nodes.rewrite)
    graph.add_node("generate", nodes.generate)
    graph.add_node("reflect", nodes.reflect)
    graph.add_node("refine", nodes.refine)
    graph.add_node("review", nodes.review)
    graph.add_node("deliver", nodes.deliver)

    graph.add_edge(START, "read")
    graph.add_edge("read", "rewrite")
    graph.add_edge("rewrite", "generate")
    graph.add_edge("generate", "reflect")
    graph.add_conditional_edges("reflect", after_reflect)
    graph.add_edge("refine", "reflect")
    graph.add_conditional_edges("review", after_review)
    graph.add_edge("deliver", END)
    return graph


def after_reflect(state: Standing) -> Literal["refine", "rewrite", "review", "deliver"]:
    ledger = state.ledger
    if ledger.stop_reason:
        return "review" if ledger.awaits_review else "deliver"
    another_engine = ledger.drafts[-1].engine != ledger.engine
    return "rewrite" if another_engine else "refine"


def after_review(state: Standing) -> Literal["refine", "review", "deliver"]:
    ledger = state.ledger
    if ledger.awaits_review:
        return "review"
    return "deliver" if ledger.stop_reason else "refine"

"""Pictures of proofs, models and evaluations, as SVG and DOT."""

from ilp.show.pictures.picture import MOST_NODES, Picture

__all__ = ["MOST_NODES", "Picture"]

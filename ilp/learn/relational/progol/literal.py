"""A literal of a bottom clause."""


class Literal:
    """A literal over numbered variables, of which those of the head's places come first.

    At each place it has a variable, and 0 in `codes`; or a constant's code, and -1 in `variables`. It may
    join a clause that binds all the variables of one tuple in `needs`.
    """

    def __init__(self, relation: int, variables: tuple[int, ...], codes: tuple[int, ...]) -> None:
        self.relation = relation
        self.variables = variables
        self.codes = codes
        self.needs: list[tuple[int, ...]] = []
        self.is_lazy = False  # its constants are chosen during the search
        self.is_recursive = False

    def is_ready(self, bound: bytearray) -> bool:
        """Tell whether it may join a clause that binds the flagged variables."""
        for inputs in self.needs:
            for variable in inputs:
                if not bound[variable]:
                    break
            else:
                return True
        return False

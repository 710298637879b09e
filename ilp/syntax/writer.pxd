from ilp.logic.terms cimport Var
from ilp.syntax.layout cimport Layout
from ilp.syntax.term_writer cimport TermWriter

from .certification import certify as certify
from .certification import second_solution as second_solution
from .proof_logging import refutation as refutation
from .rup_checker import check as check

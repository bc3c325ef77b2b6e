from . import deduction as deduction
from . import marks as marks
from . import pictures as pictures
from . import rules as rules

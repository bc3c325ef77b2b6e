from . import backtracking as backtracking
from . import candidates as candidates
from . import exact_cover as exact_cover
from . import fast as fast
from . import propagation as propagation
from . import sat as sat

from . import generator as generator
from . import search as search
from . import unavoidable as unavoidable

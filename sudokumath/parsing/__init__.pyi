from .reader import parse as parse
from .reader import read_puzzles as read_puzzles

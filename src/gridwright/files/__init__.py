"""Users' files. Every command reads and writes through here.

draft    a hidden file that takes an output's place once it is whole
stream   an output that cannot be replaced: a device, a pipe, or `/dev/stdout`

outputs     whether a path may be written, and how
drafts      making a draft, and leaving none behind
programs    telling a program or its source from data
inputs      reading, within a size limit
"""

from gridwright.files.inputs import KIB as KIB
from gridwright.files.inputs import MIB as MIB
from gridwright.files.inputs import STDIN as STDIN
from gridwright.files.inputs import FilePath as FilePath
from gridwright.files.inputs import FileTooLargeError as FileTooLargeError
from gridwright.files.inputs import decode as decode
from gridwright.files.inputs import parse_file as parse_file
from gridwright.files.inputs import read_text as read_text
from gridwright.files.inputs import size_in_words as size_in_words
from gridwright.files.inputs import source_name as source_name
from gridwright.files.outputs import check_outputs as check_outputs
from gridwright.files.outputs import naming_failures as naming_failures
from gridwright.files.outputs import write_bytes as write_bytes
from gridwright.files.outputs import write_keeping as write_keeping
from gridwright.files.outputs import write_text as write_text
from gridwright.files.outputs import writing as writing
from gridwright.files.programs import is_executable_format as is_executable_format
from gridwright.files.programs import is_program as is_program

//! The grammar against what the ROMs accept.

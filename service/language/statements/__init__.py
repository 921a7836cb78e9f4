"""Reading plain English statements by rule, for the profile and for feedback. No I/O."""

"""The team's rules: what each governs, and whether a change breaks one."""

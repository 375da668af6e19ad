"""The paper kit: every PDF that `seasonkit print` writes, and the site offers."""

"""Events and commands put into words, with every figure of their working."""

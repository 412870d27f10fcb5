skittish_library(brain USES common)
skittish_program(skittish-brain brain)

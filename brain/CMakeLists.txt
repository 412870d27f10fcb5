skittish_library(brain USES common wire)
skittish_program(skittish-brain brain)

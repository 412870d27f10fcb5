skittish_library(brain-daemon USES brain wire)
skittish_program(skittish-brain brain-daemon)

skittish_library(world USES brain body environment common recording)

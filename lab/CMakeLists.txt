skittish_library(lab USES world)

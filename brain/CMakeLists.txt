skittish_library(brain WITHOUT daemon USES common)

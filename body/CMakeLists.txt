skittish_library(body USES environment common)

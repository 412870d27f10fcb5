skittish_library(server USES world recording wire)

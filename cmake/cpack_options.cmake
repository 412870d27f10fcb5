# CPack reads this as it packs. It has no setting that keeps a program from dpkg-shlibdeps.
set(SHLIBDEPS_EXECUTABLE ${CMAKE_CURRENT_LIST_DIR}/../packaging/shlibdeps.sh)

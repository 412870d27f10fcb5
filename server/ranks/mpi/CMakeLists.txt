# This is the only program that links MPI, so nothing else needs it.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX QUIET)
if(MPI_FOUND AND NOT CMAKE_CROSSCOMPILING)
    skittish_library(mpi-exchange USES server HIDES MPI::MPI_CXX)
    skittish_program(skittish-rank mpi-exchange)
endif()

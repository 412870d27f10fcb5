# The baselines that speeds are given as ratios of. They get every instruction that this host has.
foreach(baseline boids echo)
    add_executable(baseline-${baseline} EXCLUDE_FROM_ALL ${baseline}.cpp)
    target_compile_options(baseline-${baseline} PRIVATE -march=native -ffp-contract=fast)
endforeach()

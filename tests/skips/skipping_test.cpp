// A test that is always skipped, for test_report.py to run. It is no part of the suite.
#include <gtest/gtest.h>

#include <cstdlib>

TEST(Specimen, IsSkipped) { GTEST_SKIP() << secure_getenv("REASON"); }

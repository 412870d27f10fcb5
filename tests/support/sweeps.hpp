#pragma once

#include <map>

#include "tests/support/process.hpp"

namespace skittish::test {

using CsvRow = std::map<std::string, std::string>;  ///< by column

/// The rows under the header of an RFC 4180 table.
std::vector<CsvRow> rows_of_csv(const std::string& text);

/// How many runs a sweep has committed to this folder so far.
std::int64_t runs_kept_in(const std::string& folder);

/// The processes that descend from this one.
std::vector<pid_t> descendants_of(pid_t ancestor);
/// A zombie has ended; it only waits for whoever adopted it.
bool has_ended(pid_t pid);

}  // namespace skittish::test

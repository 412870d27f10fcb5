#pragma once

#include <gtest/gtest.h>

#include <regex>

#include "tests/support/sweeps.hpp"

namespace skittish::test {

/// Plots take most of a small sweep's time, so only the tests that look at them have gnuplot.
class Sweep : public testing::Test {
  protected:
    void describe(const std::string& inside, int seeds = 2, double duration_s = 2) {
        scratch.write("field.xml", "<scenario duration=\"" + std::to_string(duration_s) +
                                       R"("><herd count="4"/></scenario>)");
        scratch.write("e.xml", R"(<experiment scenario="field.xml" seeds=")" +
                                   std::to_string(seeds) + "\">" + inside + "</experiment>");
    }

    [[nodiscard]] Process start(const std::string& folder, const std::string& jobs = "2") const {
        return Process({"skittish", "sweep", scratch.path("e.xml"), "--out", scratch.path(folder),
                        "--jobs", jobs},
                       environment);
    }
    [[nodiscard]] Outcome sweep(const std::string& folder = "out") const {
        return start(folder).finish();
    }
    [[nodiscard]] std::vector<CsvRow> rows(const std::string& name = "out/results.csv") const {
        return rows_of_csv(scratch.read(name));
    }
    [[nodiscard]] bool reaches(std::int64_t runs) const {
        return eventually([&] { return runs_kept_in(scratch.path("out")) >= runs; });
    }

    /// The cells of the report's table for a measure, with " | " between them and a row a line.
    [[nodiscard]] std::string table_of(const std::string& measure) const {
        const std::string page = scratch.read("out/report.html");
        const std::size_t start = page.find("<table>", page.find("<summary>" + measure + "<"));
        const std::string table = page.substr(start, page.find("</table>", start) - start);
        return std::regex_replace(std::regex_replace(table, std::regex("</t[dh]><t[dh]"), " | <"),
                                  std::regex("<[^>]*>"), "");
    }
    /// The report's opening findings, without their markup, and with plain spaces.
    [[nodiscard]] std::string findings() const {
        const std::string page = scratch.read("out/report.html");
        const std::size_t start = page.find("</h2>", page.find(R"(<h2 id="findings">)"));
        return std::regex_replace(page.substr(start, page.find("<h2", start) - start),
                                  std::regex("(<[^>]*>)+|\u00A0"), " ");
    }
    /// Puts a shell script in gnuplot's place.
    void replace_gnuplot(const std::string& script) {
        std::filesystem::permissions(scratch.write("bin/gnuplot", "#!/bin/sh\n" + script),
                                     std::filesystem::perms::owner_all);
        environment = {"PATH=" + scratch.path("bin")};
    }

    Scratch scratch;
    std::vector<std::string> environment{"PATH=/nonexistent"};
};

}  // namespace skittish::test

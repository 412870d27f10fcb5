#include "tests/support/sweeps.hpp"

#include <sstream>

#include "common/recording/database.hpp"

namespace skittish::test {

std::vector<CsvRow> rows_of_csv(const std::string& text) {
    std::vector<std::vector<std::string>> lines{{""}};
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"' && (!quoted || text[i + 1] != '"')) {
            quoted = !quoted;
        } else if (!quoted && text[i] == ',') {
            lines.back().emplace_back();
        } else if (!quoted && text[i] == '\n') {
            lines.push_back({""});
        } else {
            lines.back().back() += text[i];
            if (text[i] == '"') ++i;
        }
    }
    std::vector<CsvRow> rows;
    for (std::size_t line = 1; line + 1 < lines.size(); ++line) {
        if (lines[line].size() != lines[0].size()) throw std::runtime_error("a ragged table");
        CsvRow& row = rows.emplace_back();
        for (std::size_t i = 0; i < lines[0].size(); ++i) row[lines[0][i]] = lines[line][i];
    }
    return rows;
}

std::int64_t runs_kept_in(const std::string& folder) {
    try {
        const Database database(folder + "/results.sqlite");
        Statement count = database.query("SELECT count(*) FROM runs");
        count.next();
        return count.integer(0);
    } catch (const DatabaseError&) {
        return 0;
    }
}

std::vector<pid_t> descendants_of(pid_t ancestor) {
    std::multimap<pid_t, pid_t> children;
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
        const std::string stat = read_file(entry.path() / "stat");
        std::istringstream fields(stat.substr(stat.rfind(')') + 1));
        char state = 0;
        pid_t parent = 0;
        if (fields >> state >> parent) children.emplace(parent, std::stoi(stat));
    }
    std::vector<pid_t> family{ancestor};
    for (std::size_t i = 0; i < family.size(); ++i) {
        for (auto [child, end] = children.equal_range(family[i]); child != end; ++child)
            family.push_back(child->second);
    }
    return {family.begin() + 1, family.end()};
}

bool has_ended(pid_t pid) {
    const std::string stat = read_file("/proc/" + std::to_string(pid) + "/stat");
    return stat.empty() || stat[stat.rfind(')') + 2] == 'Z';
}

}  // namespace skittish::test

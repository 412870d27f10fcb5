#include "common/recording/schema.hpp"

#include <algorithm>
#include <map>

namespace skittish {

void create_missing_tables(Database& database, Schema schema) {
    for (const Declaration& declaration : schema) {
        if (!database.has_table(declaration.name)) database.run(declaration.sql);
    }
}

void drop_tables(Database& database, Schema schema) {
    // An index goes with its table, and its name is then of nothing.
    for (const Declaration& declaration : schema)
        database.run("DROP TABLE IF EXISTS " + std::string(declaration.name));
}

bool has_schema(const Database& database, Schema schema) {
    std::map<std::string, std::string, std::less<>> declared;
    for (Statement row = database.query("SELECT lower(name), sql FROM sqlite_schema"); row.next();)
        declared.emplace(row.text(0), row.text(1));
    return std::ranges::all_of(schema, [&](const Declaration& declaration) {
        const auto found = declared.find(declaration.name);
        return found == declared.end() ? !declaration.required : found->second == declaration.sql;
    });
}

}  // namespace skittish

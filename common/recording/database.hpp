#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "common/bytes.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace skittish {

class DatabaseError : public std::runtime_error {
  public:
    using std::runtime_error::runtime_error;
};

/// One SQL statement with its values bound. Values are never pasted into SQL.
class Statement {
  public:
    template <class... Values>
    Statement(sqlite3* database, std::string_view sql, const Values&... values)
        : database_(database) {
        prepare(sql);
        [[maybe_unused]] int position = 0;  // NOLINT(misc-const-correctness): with no values
        (bind(++position, values), ...);
    }

    /// Runs to the next row. False when there is none.
    bool next();

    [[nodiscard]] std::int64_t integer(int column) const;
    [[nodiscard]] double real(int column) const;
    /// Good until `next`.
    [[nodiscard]] ByteView blob(int column) const;
    [[nodiscard]] std::string text(int column) const { return std::string(text_of(blob(column))); }

  private:
    void prepare(std::string_view sql);
    void bind(int position, std::int64_t value);
    void bind(int position, std::uint32_t value) { bind(position, std::int64_t{value}); }
    void bind(int position, double value);
    void bind(int position, std::string_view value);
    void bind(int position, ByteView value);
    void check(int status) const;

    sqlite3* database_;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_{nullptr, nullptr};
};

/// A SQLite file that exists already, though it may be empty.
class Database {
  public:
    explicit Database(const std::string& path);

    template <class... Values>
    [[nodiscard]] Statement query(std::string_view sql, const Values&... values) const {
        return Statement(handle_.get(), sql, values...);
    }

    template <class... Values>
    void run(std::string_view sql, const Values&... values) {
        query(sql, values...).next();
    }

    /// Several statements, with no values.
    void run_script(const char* sql);

  private:
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

}  // namespace skittish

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
    enum class Cause : std::uint8_t {
        content,  ///< the file does not hold what was asked of it
        not_a_database,
        locked,
        read_only,
        system,  ///< a full disk, a missing permission or the like
    };

    explicit DatabaseError(const std::string& message, Cause cause = Cause::content)
        : std::runtime_error(message), cause_(cause) {}

    [[nodiscard]] Cause cause() const { return cause_; }

  private:
    Cause cause_;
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
    /// Appends each value of the row: a number as its 8 bytes, and anything else after its length.
    void write_row(ByteWriter& out) const;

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
    enum class Access : std::uint8_t {
        shared,
        immutable,  ///< only reads, and uses no lock and no journal
    };

    explicit Database(const std::string& path, Access access = Access::shared);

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
    /// Ends the open transaction, if there is one.
    void roll_back();

    /// While the result lives, every query sees the database as it is now.
    [[nodiscard]] Statement snapshot() const;
    [[nodiscard]] bool has_table(std::string_view name) const;
    /// Replaces what `target` holds with this database, page for page.
    void copy_to(Database& target) const;

  private:
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

}  // namespace skittish

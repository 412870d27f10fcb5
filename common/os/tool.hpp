#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

/// Running a helper program to its end.
namespace skittish {

/// A private folder that is removed with all that is in it.
class TemporaryFolder {
  public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    TemporaryFolder(TemporaryFolder&&) = delete;
    TemporaryFolder& operator=(TemporaryFolder&&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] std::string path(std::string_view name = "") const { return folder_ / name; }
    /// Returns the file's path.
    std::string write(std::string_view name, std::string_view bytes) const;  // NOLINT(*-nodiscard)
    /// Empty if there is no such file.
    [[nodiscard]] std::string read(std::string_view name) const;

  private:
    std::filesystem::path folder_;
};

struct ToolResult {
    enum class End : std::uint8_t { succeeded, failed, crashed, not_installed };

    End end;
    std::string out;
    std::string last_error;  ///< the last line of its standard error
};

/// Runs a program from the PATH to its end.
ToolResult run_tool(std::vector<std::string> words, std::string_view input = "");

}  // namespace skittish

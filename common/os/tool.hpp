#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

/// Running other programs, never through a shell.
namespace skittish {

/// Words as exec takes them.
class ArgumentList {
  public:
    explicit ArgumentList(std::vector<std::string> words);
    ArgumentList(const ArgumentList&) = delete;
    ArgumentList& operator=(const ArgumentList&) = delete;
    ArgumentList(ArgumentList&&) = delete;
    ArgumentList& operator=(ArgumentList&&) = delete;
    ~ArgumentList() = default;

    [[nodiscard]] const char* program() const { return pointers_.front(); }
    [[nodiscard]] char* const* data() const { return pointers_.data(); }

  private:
    std::vector<std::string> words_;
    std::vector<char*> pointers_;
};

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

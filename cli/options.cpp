#include "cli/options.hpp"

#include <fmt/core.h>

#include "cli/help_headings.hpp"
#include "common/os/child_process.hpp"
#include "common/os/command_line.hpp"
#include "common/text.hpp"

namespace skittish::cli {
namespace {

/// An option takes one value each time that it is given, and a positional takes all that follow.
CLI::Option* repeatable(CLI::Option* option) {
    return option->get_positional() ? option : option->allow_extra_args(false);
}

/// `--set` takes the assignments that follow it, but must leave a scenario's name alone.
std::vector<std::string> with_set_repeated(const std::vector<std::string>& words) {
    std::vector<std::string> repeated;
    for (const std::string& word : words) {
        const bool follows_a_set = repeated.size() > 1 && repeated[repeated.size() - 2] == "--set";
        if (follows_a_set && !word.starts_with('-') && word.find('=') != std::string::npos)
            repeated.emplace_back("--set");
        repeated.push_back(word);
    }
    return repeated;
}

void add_command(CLI::App& program, const Command& command) {
    CLI::App& app = *program.add_subcommand(command.name, command.summary)
                         ->group(std::string(heading_of_command(command.name)))
                         ->footer("Example: skittish " + command.name + " " + command.example);
    Options options(app);
    if (command.declare) command.declare(options);
    // Only the commands that serve a world have so many options that headings help.
    if (app.get_option_no_throw("--listen") == nullptr) return;
    for (CLI::Option* const option : app.get_options()) {
        if (const auto heading = heading_of_option(option->get_name()))
            option->group(std::string(*heading));
    }
}

}  // namespace

void Option::required() const { option_->required(); }
void Option::excludes(const Option& other) const { option_->excludes(other.option_); }

Option Options::flag(Text name, bool& target, Text help) {
    return Option(app_->add_flag(name, target, help));
}

Option Options::text(Text name, Text type, std::string& target, Text help) {
    return Option(app_->add_option(name, target, help)->type_name(type));
}

Option Options::texts(Text name, Text type, std::vector<std::string>& target, Text help) {
    // CLI11 would read "[a,b]" as a list, and "{}" as none.
    const auto take = [&target](const CLI::results_t& values) {
        target = values;
        return true;
    };
    return Option(repeatable(app_->add_option(name, CLI::callback_t(take), help)
                                 ->expected(1, -1)
                                 ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
                                 ->allow_extra_args()
                                 ->type_name(type)));
}

Option Options::list(Text name, Text type, std::vector<std::string>& target, Text help) {
    return Option(
        repeatable(app_->add_option(name, target, help)->type_name(type)->delimiter(',')));
}

Option Options::value(Text name, Text type, const std::function<void(Text)>& take, Text help) {
    return Option(app_->add_option_function<std::string>(name, take, help)->type_name(type));
}

Option Options::number(Text name, Text type, double& target, double low, double high, Text help) {
    return Option(add_number(*app_, name, target, low, high, help)->type_name(type));
}

Option Options::number(Text name, Text type, std::optional<double>& target, double low, double high,
                       Text help) {
    return Option(add_number(*app_, name, target, low, high, help)->type_name(type));
}

Option Options::count(Text name, std::uint32_t& target, std::uint32_t low, std::uint32_t high,
                      Text help) {
    return Option(add_count(*app_, name, target, low, high, help));
}

void Options::add(const std::vector<TextOption>& options) {
    for (const TextOption& option : options) {
        const auto take_all = [take = option.take](const std::vector<std::string>& items) {
            std::ranges::for_each(items, take);
        };
        switch (option.kind) {
            case TextOption::Kind::value:
                value(option.name, option.type, option.take, option.help);
                break;
            case TextOption::Kind::list:
                repeatable(app_->add_option_function<std::vector<std::string>>(
                                   option.name, take_all, option.help)
                               ->type_name(option.type)
                               ->delimiter(','));
                break;
            case TextOption::Kind::flag:
                app_->add_flag_callback(
                    option.name, [take = option.take] { take(""); }, option.help);
        }
    }
}

void Options::overrides(std::vector<Override>& target) {
    const auto take = [&target](const std::vector<std::string>& assignments) {
        for (const std::string& assignment : assignments)
            target.push_back(parse_override("--set", assignment));
    };
    repeatable(app_->add_option_function<std::vector<std::string>>(
                       "--set", take, "Change a value of the scenario, a species or a brain")
                   ->type_name("PATH=VALUE"));
    shorthand("seed", "N", target, "Use this seed, not the scenario's");
}

void Options::shorthand(Text attribute, Text type, std::vector<Override>& target, Text help) {
    const auto take = [&target, attribute](Text given) {
        target.push_back({"scenario." + attribute, given});
    };
    value("--" + attribute, type, take, help);
}

void Options::key_file(std::string& target) { add_key_file(*app_, target); }

int dispatch(const std::vector<Command>& commands, const std::vector<std::string>& words) {
    CLI::App app("Skittish simulates herds of animals that feel fear and pass it on by scent.",
                 "skittish");
    app.require_subcommand(1);
    app.footer("Example: skittish run hunt --view\nEach command has its own --help.");
    std::vector<std::string_view> names;
    std::vector<Command> listed = commands;
    std::ranges::stable_sort(listed, {},
                             [](const Command& one) { return place_in_help(one.name); });
    for (const Command& command : listed) {
        names.emplace_back(command.name);
        add_command(app, command);
    }
    if (words.size() == 1) throw InputError(app.help());
    if (!words[1].starts_with('-') && !index_of(names, words[1])) {
        throw InputError({excerpt(words[1])},
                         "no such command: " + expected_one_of(words[1], names));
    }

    const std::vector<std::string> repeated = with_set_repeated(words);
    const ArgumentList arguments(repeated);
    if (const auto status =
            parse_command_line(app, static_cast<int>(repeated.size()), arguments.data()))
        return *status;
    return std::ranges::find(commands, app.get_subcommands().front()->get_name(), &Command::name)
        ->perform();
}

std::string counted(std::size_t count, std::string_view thing) {
    return fmt::format("{} {}{}", with_commas(count), thing, count == 1 ? "" : "s");
}

}  // namespace skittish::cli

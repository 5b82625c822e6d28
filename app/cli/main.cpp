#include "app/cli/subcommand.h"
#include "app/cli/terminal.h"
#include "core/base/error.h"
#include "core/base/text.h"

#include <QCoreApplication>
#include <QRegularExpression>

namespace lockscope::cli {
namespace {

/// CLI11 would repeat unexpected arguments whole, and a URL may hold a password.
QString withoutPasswords(const char* message) {
    static const QRegularExpression credentials(R"((://|\s)[^\s:/]*:\S*@)");
    return QString::fromUtf8(message).replace(credentials, "\\1…@");
}

ExitStatus runProgram(int argc, char** argv) {
    CLI::App program("Watch, free and simulate Redis locks.", "lockscope-cli");
    program.set_version_flag("--version", LOCKSCOPE_VERSION);
    program.footer("Start with `lockscope-cli demo`. `lockscope-cli COMMAND --help` has examples.\n"
                   "Exit status: 0 done, 1 nothing released or harm found, 2 bad usage or input, 3 server trouble.");
    program.require_subcommand(0, 1);
    std::map<CLI::App*, Subcommand*> commands;
    QStringList names;
    for (const auto& [place, command] : subcommands()) {
        CLI::App* definition = command->define(program);
        commands[definition] = command.get();
        names << toQString(definition->get_name());
    }
    if (argc > 1 && argv[1][0] != '-' && !names.contains(argv[1])) {
        const QString meant = closestWord(argv[1], names);
        throw InputError(meant.isEmpty() ? "Start with a command: " + names.join(", ")
                                         : "There is no such command. Did you mean " + meant + "?");
    }
    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& request) {
        program.exit(request);
        return ExitStatus::Done;
    } catch (const CLI::ParseError& error) {
        throw InputError(withoutPasswords(error.what()) + " (see --help)");
    }
    if (program.get_subcommands().empty()) {
        std::cerr << program.help();
        return ExitStatus::BadInput;
    }
    return commands.at(program.get_subcommands().front())->run();
}

ExitStatus runReportingErrors(int argc, char** argv) {
    try {
        return runProgram(argc, argv);
    } catch (const InputError& error) {
        printMessage("lockscope-cli: " + error.message());
        return ExitStatus::BadInput;
    } catch (const Error& error) {
        printMessage("lockscope-cli: " + error.message());
        return ExitStatus::ServerTrouble;
    }
}

} // namespace
} // namespace lockscope::cli

int main(int argc, char** argv) {
    int programNameOnly = 1;
    const QCoreApplication application(programNameOnly, argv);
    return static_cast<int>(lockscope::cli::runReportingErrors(argc, argv));
}

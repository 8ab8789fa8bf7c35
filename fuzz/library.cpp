// Gives each input to the closure that subjects/NAME.php returns, where `--subject=NAME` is on the command line.
// The closure catches what bad input may throw, and asserts what must hold. Anything else is a finding.
#include <cstdlib>

#include "ext/standard/streams/source_files.h"
#include "vm/request.h"
#include "vm/scripts.h"

namespace {

using namespace tusk;

/// A fresh engine starts with cold caches, and has room to intern keys again.
constexpr int kInputsPerEngine = 5000;

class Subject {
public:
    void choose(std::string_view name) { path_ = fmt::format("{}/{}.php", TUSK_FUZZ_SUBJECTS, name); }

    void check(std::string_view input) {
        if (inputs_++ % kInputsPerEngine == 0) restart();
        if (!request_->run([&] { closure_(Value::string(input)); })) std::abort();
    }

    ~Subject() { stop(); }

private:
    void stop() {
        closure_ = {};
        if (request_) request_->finish();
        request_.reset();
    }

    void restart() {
        stop();
        request_.emplace(ext::builtin_tables(), ext::source_files());
        engine().errors.reporting = ErrorState::kFatal;
        const bool is_loaded = request_->run(
            [&] { closure_ = Callable::resolve(*vm::include_file(IncludeMode::Require, *String::make(path_))); });
        if (!is_loaded) std::abort();
    }

    std::string path_;
    std::optional<vm::Request> request_;
    Callable closure_;
    uint64_t inputs_ = 0;
};

Subject& subject() {
    static Subject only;
    return only;
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    constexpr std::string_view kOption = "--subject=";
    for (const std::string_view argument : std::span(*arguments, static_cast<size_t>(*count))) {
        if (!argument.starts_with(kOption)) continue;
        subject().choose(argument.substr(kOption.size()));
        return 0;
    }
    fmt::print(stderr, "Give --subject=NAME, for a NAME.php in {}.\n", TUSK_FUZZ_SUBJECTS);
    std::exit(EXIT_FAILURE);
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
    subject().check({bytes, size});
    return 0;
}

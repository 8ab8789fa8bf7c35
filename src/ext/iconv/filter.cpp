#include "ext/iconv/filter.h"

#include "ext/standard/converter.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

class IconvFilter final : public Filter {
public:
    IconvFilter(std::string_view from, std::string_view to)
        : from_(from), to_(to), converter_(from_.c_str(), to_.c_str(), std::nothrow) {}

    bool is_open() const { return converter_.is_open(); }

    FilterStatus process(Stream&, Buckets& input, Buckets& output, size_t& consumed, Flush how) override {
        for (const Str& bucket : input) {
            waiting_.append(bucket->view());
            consumed += bucket->size();
        }
        StringBuilder out;
        waiting_.erase(0, waiting_.size() - converter_.convert(waiting_, out).size());
        if (converter_.met_illegal_input() || (!waiting_.empty() && how == Flush::Close)) {
            waiting_.clear();
            function_warning(R"(iconv stream filter ("{}"=>"{}"): invalid multibyte sequence)", from_, to_);
            return FilterStatus::Failed;
        }
        if (how != Flush::None) converter_.finish(out);
        if (out.size() == 0) return FilterStatus::NeedsMore;
        output.push_back(out.finish());
        return FilterStatus::PassOn;
    }

private:
    std::string from_;
    std::string to_;
    Converter converter_;
    /// The start of a character whose rest has not arrived.
    std::string waiting_;
};

}  // namespace

std::shared_ptr<Filter> make_iconv_filter(std::string_view name, const Value*) {
    const std::string_view charsets = name.substr(std::string_view("convert.iconv.").size());
    const size_t separator = charsets.find_first_of("/.");
    if (separator == std::string_view::npos) return nullptr;
    auto filter = std::make_shared<IconvFilter>(charsets.substr(0, separator), charsets.substr(separator + 1));
    return filter->is_open() ? filter : nullptr;
}

}  // namespace tusk::ext

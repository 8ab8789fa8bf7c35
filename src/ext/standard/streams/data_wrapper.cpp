// The "data:" URLs of RFC 2397.
#include "ext/standard/encodings.h"
#include "ext/standard/streams/builtin_wrappers.h"
#include "ext/standard/streams/memory_stream.h"
#include "ext/standard/url.h"

namespace tusk::ext {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

class DataStream : public MemoryStream {
public:
    DataStream(Str contents, Arr parameters, std::string_view open_mode)
        : MemoryStream("r", "RFC2397"), parameters_(std::move(parameters)) {
        contents_ = std::move(contents);
        mode = open_mode;
    }

    void describe(Array& metadata) override {
        for (auto [name, value] : *parameters_) metadata.set(name, value);
    }

protected:
    std::optional<size_t> write_some(std::string_view bytes) override {
        return Stream::write_some(bytes);  // NOLINT(bugprone-parent-virtual-call)
    }

private:
    Arr parameters_;
};

/// Reads what comes before the comma. Returns what is wrong with it, if anything.
std::string_view read_parameters(std::string_view header, Array& parameters) {
    const std::string_view type = header.substr(0, header.find(';'));
    if (type.find('/') != kNowhere) {
        parameters.set_name("mediatype", Value::string(type));
        header.remove_prefix(type.size());
    } else if (!header.empty() && header != ";base64") {
        return "illegal media type";
    }
    while (!header.empty() && header != ";base64") {
        const std::string_view parameter = header.substr(1, header.find(';', 1) - 1);
        const size_t equals = parameter.find('=');
        if (equals == kNowhere) return "illegal parameter";
        const Str name = String::make(parameter.substr(0, equals));
        if (*name != "mediatype") parameters.set(Key::of(*name), Value::string(parameter.substr(equals + 1)));
        header.remove_prefix(parameter.size() + 1);
    }
    parameters.set_name("base64", !header.empty());
    return {};
}

class DataWrapper : public Wrapper {
public:
    DataWrapper() : Wrapper("RFC2397", true) {}

    Ref<Stream> open(const String& url, OpenRequest& request) override {
        const std::string_view rest = url.view().substr(url.view().substr(5).starts_with("//") ? 7 : 5);
        const size_t comma = rest.find(',');
        Arr parameters = Array::make();
        const std::string_view error =
            comma == kNowhere ? "no comma in URL" : read_parameters(rest.substr(0, comma), *parameters);
        if (!error.empty()) return request.fail("rfc2397: " + std::string(error));
        const Str text = String::make(rest.substr(comma + 1));
        Str contents =
            parameters->find_name("base64")->is_true() ? base64_decode(*text, true) : url_decode(*text, UrlStyle::Form);
        if (!contents) return request.fail("rfc2397: unable to decode");
        return make_resource<DataStream>(std::move(contents), std::move(parameters), request.mode);
    }
};

}  // namespace

std::unique_ptr<Wrapper> make_data_wrapper() { return std::make_unique<DataWrapper>(); }

}  // namespace tusk::ext

#include <algorithm>
#include <cmath>

#include "serial/json_form.h"
#include "serial/text.h"
#include "tusk/serial/tools.h"

namespace tusk::serial {
namespace {

/// How the entries of an array, object or session are written.
enum class Layout : uint8_t { List, Members, Pairs };

/// Chooses the plainest layout that gives the same keys back.
class LayoutChooser {
public:
    explicit LayoutChooser(bool is_array) : is_array_(is_array), is_list_(is_array) {}

    void add(const Token& key) {
        if (!key.is_string()) {
            is_list_ = is_list_ && key.integer == static_cast<int64_t>(names_.size());
            needs_pairs_ = needs_pairs_ || !is_array_;
            names_.push_back(std::to_string(key.integer));
            return;
        }
        is_list_ = false;
        const std::string& name = names_.emplace_back(key.string_value());
        int64_t unused = 0;
        needs_pairs_ =
            needs_pairs_ || name == kTagKey || !is_utf8(name) || (is_array_ && parse_canonical_int(name, unused));
    }

    Layout choose() {
        if (is_list_) return Layout::List;
        std::sort(names_.begin(), names_.end());
        return needs_pairs_ || std::adjacent_find(names_.begin(), names_.end()) != names_.end() ? Layout::Pairs
                                                                                                : Layout::Members;
    }

private:
    bool is_array_;
    bool is_list_;
    bool needs_pairs_ = false;
    std::vector<std::string> names_;
};

/// The layout of the session, then of each container in the order they open.
std::vector<Layout> choose_layouts(std::string_view input, const Options& options) {
    std::vector<Layout> layouts(1);
    std::vector<std::pair<size_t, LayoutChooser>> open = {{0, LayoutChooser(false)}};
    Stream stream(input, options);
    for (Event event; stream.next(event);) {
        if (event.is_end) {
            layouts[open.back().first] = open.back().second.choose();
            open.pop_back();
            continue;
        }
        open.back().second.add(event.key);
        if (!event.value.is_container()) continue;
        open.emplace_back(layouts.size(), LayoutChooser(event.value.kind == TokenKind::Array));
        layouts.emplace_back();
    }
    stream.throw_if_failed();
    layouts[0] = open.back().second.choose();
    return layouts;
}

class JsonPrinter {
public:
    std::string print(std::string_view input, const Options& options) {
        layouts_ = choose_layouts(input, options);
        const bool is_session = options.format == Format::Session;
        next_layout_ = is_session ? 0 : 1;
        if (is_session) open({.kind = TokenKind::Array});
        Stream stream(input, options);
        for (Event event; stream.next(event);) {
            if (event.is_end) {
                close();
                continue;
            }
            begin_entry(event.key);
            if (event.value.is_container()) {
                open(event.value);
            } else {
                write_leaf(event.value);
                end_entry();
            }
        }
        if (is_session) close();
        return std::move(out_);
    }

private:
    struct Frame {
        Layout layout;
        bool is_tagged;
        bool has_entries = false;
    };

    void open(const Token& token) {
        const Layout layout = layouts_[next_layout_++];
        const bool is_object = token.kind == TokenKind::Object;
        const bool is_tagged = is_object || layout == Layout::Pairs;
        if (is_tagged) {
            begin_tag(is_object ? "object" : "array");
            if (is_object) write_field("class", token.text);
            out_ += layout == Layout::Pairs ? R"(,"entries":)" : R"(,"properties":)";
        }
        out_ += layout == Layout::Members ? '{' : '[';
        frames_.push_back({layout, is_tagged});
    }

    void close() {
        out_ += frames_.back().layout == Layout::Members ? '}' : ']';
        if (frames_.back().is_tagged) out_ += '}';
        frames_.pop_back();
        end_entry();
    }

    void begin_entry(const Token& key) {
        if (frames_.empty()) return;
        Frame& frame = frames_.back();
        if (frame.has_entries) out_ += ',';
        frame.has_entries = true;
        if (frame.layout == Layout::Members) {
            write_text(key.is_string() ? key.string_value() : std::to_string(key.integer));
            out_ += ':';
        } else if (frame.layout == Layout::Pairs) {
            out_ += '[';
            write_leaf(key);
            out_ += ',';
        }
    }

    void end_entry() {
        if (!frames_.empty() && frames_.back().layout == Layout::Pairs) out_ += ']';
    }

    void write_leaf(const Token& token) {
        switch (token.kind) {
            case TokenKind::Bool: out_ += token.integer != 0 ? "true" : "false"; return;
            case TokenKind::Int: out_ += std::to_string(token.integer); return;
            case TokenKind::Float: return write_float(token);
            case TokenKind::String: return write_bytes(token.text);
            case TokenKind::EscapedString: return write_bytes(token.string_value());
            case TokenKind::Enum:
                begin_tag("enum");
                write_field("name", token.text);
                break;
            case TokenKind::Custom:
                begin_tag("custom");
                write_field("class", token.text);
                write_field("payload", token.payload);
                break;
            case TokenKind::SameObject:
            case TokenKind::Reference:
                begin_tag(token.kind == TokenKind::Reference ? "reference" : "same-object");
                out_.append(R"(,"number":)").append(std::to_string(token.integer));
                break;
            default: out_ += "null"; return;
        }
        out_ += '}';
    }

    void write_float(const Token& token) {
        const double value = token.float_value();
        std::string number(token.text);
        if (number.find('.') == std::string::npos) number += ".0";
        if (std::isfinite(value) && serialized_float(value, number) == token.text) {
            out_ += number;
            return;
        }
        begin_tag("float");
        write_field("text", token.text);
        out_ += '}';
    }

    void begin_tag(std::string_view tag) {
        out_.append("{\"").append(kTagKey).append("\":\"").append(tag).append("\"");
    }

    void write_field(std::string_view name, std::string_view bytes) {
        out_.append(",\"").append(name).append("\":");
        write_bytes(bytes);
    }

    void write_bytes(std::string_view bytes) {
        if (is_utf8(bytes)) return write_text(bytes);
        begin_tag("bytes");
        write_field("hex", to_hex(bytes));
        out_ += '}';
    }

    void write_text(std::string_view text) {
        out_ += '"';
        for (const char c : text) {
            switch (c) {
                case '"': out_ += "\\\""; break;
                case '\\': out_ += "\\\\"; break;
                case '\n': out_ += "\\n"; break;
                case '\r': out_ += "\\r"; break;
                case '\t': out_ += "\\t"; break;
                default:
                    if (static_cast<unsigned char>(c) >= 0x20) {
                        out_ += c;
                    } else {
                        out_.append("\\u00").append(to_hex({&c, 1}));
                    }
            }
        }
        out_ += '"';
    }

    std::vector<Layout> layouts_;
    size_t next_layout_ = 0;
    std::vector<Frame> frames_;
    std::string out_;
};

}  // namespace

std::string to_json(std::string_view input, const Options& options) { return JsonPrinter().print(input, options); }

}  // namespace tusk::serial

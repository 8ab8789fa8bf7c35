#pragma once

#include <gtest/gtest.h>

#include <bit>
#include <iterator>
#include <random>
#include <string>

#include "tusk/serial.h"

namespace tusk::serial {

using namespace std::string_literals;

inline constexpr Options kSession{.format = Format::Session};

inline std::string str(const std::string& text) { return "s:" + std::to_string(text.size()) + ":\"" + text + "\";"; }

/// The Error that `action` must throw.
template <class Action>
Error error_of(Action action) {
    try {
        action();
    } catch (const Error& error) {
        return error;
    }
    ADD_FAILURE() << "nothing was thrown";
    return Error("");
}

inline bool mentions(const Error& error, const char* words) { return error.cause().find(words) != std::string::npos; }

/// Builds a graph of every kind of node, with shared objects, references and cycles.
class RandomGraph {
public:
    explicit RandomGraph(unsigned seed) : random_(seed) { document.set_root(make(0)); }

    Document document;

private:
    size_t below(size_t limit) { return random_() % limit; }

    std::string text() {
        static constexpr std::string_view kPieces[] = {"old", "\";",  "}", "i:1;", "\\", "'",
                                                       "\n",  "\xFF", "é", "$php", "7",  {"\0", 1}};
        std::string text;
        for (size_t count = below(4); count > 0; --count) text += kPieces[below(std::size(kPieces))];
        return text;
    }

    Node* make(int depth) {
        Node* node = nodes_.emplace_back(document.add({}));
        switch (depth == 0 ? 7 + below(2) : below(depth < 4 ? 10 : 7)) {
            case 0: break;
            case 1: *node = {.kind = Kind::Bool, .integer = static_cast<int64_t>(below(2))}; break;
            case 2: *node = {.kind = Kind::Int, .integer = static_cast<int64_t>(random_()) >> below(64)}; break;
            case 3: *node = {.kind = Kind::Float, .real = std::bit_cast<double>(random_())}; break;
            case 4: *node = {.kind = Kind::String, .text = text()}; break;
            case 5: *node = {.kind = Kind::Enum, .text = "Suit:Hearts"}; break;
            case 6: *node = {.kind = Kind::Custom, .text = "Stamp", .payload = "v2|{}"}; break;
            case 7: *node = {.kind = Kind::Object, .text = "Shop\\Item"}; return fill(node, depth);
            default: node->kind = Kind::Array; return fill(node, depth);
        }
        return node;
    }

    Node* fill(Node* node, int depth) {
        for (size_t count = below(6); count > 0; --count) {
            Entry entry{.key = below(2) == 0 ? Key(static_cast<int64_t>(node->entries.size())) : Key(text())};
            const bool is_shared = below(4) == 0;
            entry.value = is_shared ? nodes_[below(nodes_.size())] : make(depth + 1);
            entry.by_reference = is_shared && (!entry.value->is_object() || below(2) == 0);
            node->entries.push_back(std::move(entry));
        }
        return node;
    }

    std::mt19937_64 random_;
    std::vector<Node*> nodes_;
};

}  // namespace tusk::serial

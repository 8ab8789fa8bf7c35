#include "jit/runtime/joined_names.h"

#include "jit/runtime/helpers.h"

namespace tusk::jit {
namespace {

// Interned strings are never freed, and a result may be joined in its turn.
constexpr size_t kLongestName = 80;
constexpr size_t kMostNames = 8192;

}  // namespace

String* JoinedNames::concat(const String* left, const String* right, JoinedNames* names) {
    if (!left->is_interned() || !right->is_interned()) return helpers::concat_strings(left, right);
    Entry& entry = names->entries_[(left->known_hash() / 2 ^ right->known_hash()) % (1 << kIndexBits)];
    if (entry.left != left || entry.right != right || !entry.joined) return names->learn(left, right, entry);
    return Str(entry.joined).leak();
}

[[gnu::noinline]] String* JoinedNames::learn(const String* left, const String* right, Entry& entry) {
    String* made = helpers::concat_strings(left, right);
    if (!made || made->size() > kLongestName) return made;
    if (entry.left != left || entry.right != right) {
        entry = {left, right};
        return made;
    }
    entry.joined = find_interned(*made);
    if (!entry.joined && interned_count_ < kMostNames) {
        ++interned_count_;
        entry.joined = &intern(*made);
    }
    if (!entry.joined) entry = {};
    return made;
}

}  // namespace tusk::jit

// md5, sha1, crc32 and uniqid.
#include <libdeflate.h>
#include <nettle/sha1.h>
#include <sys/time.h>

#include "ext/hash/files.h"
#include "ext/hash/md5.h"
#include "ext/random/system_random.h"
#include "ext/standard/bytes.h"
#include "ext/standard/digests.stub.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"

namespace tusk::ext {

static Str format_digest(Str digest, bool binary) { return binary ? std::move(digest) : to_hex(*digest); }

static Str php_md5(String& string, bool binary) {
    Md5Hasher hasher;
    hasher.update(string);
    return format_digest(hasher.finish(), binary);
}

static Str php_sha1(String& string, bool binary) {
    sha1_ctx context;
    Str digest = String::allocate(SHA1_DIGEST_SIZE);
    sha1_init(&context);
    sha1_update(&context, string.size(), unsigned_bytes(string));
    sha1_digest(&context, digest->size(), writable_bytes(*digest));
    return format_digest(std::move(digest), binary);
}

static Value php_md5_file(String& path, bool binary) {
    return digest_file(*HashAlgorithm::find("md5")->start(Array::empty()), require_path(path), binary);
}

static Value php_sha1_file(String& path, bool binary) {
    return digest_file(*HashAlgorithm::find("sha1")->start(Array::empty()), require_path(path), binary);
}

static int64_t php_crc32(String& string) { return libdeflate_crc32(0, string.data(), string.size()); }

static Str php_uniqid(String& prefix, bool more_entropy) {
    struct LastId : LastingState {
        timeval time{};
    };
    timeval& last = state<LastId>().time;
    timeval now{};
    do {
        gettimeofday(&now, nullptr);
    } while (now.tv_sec == last.tv_sec && now.tv_usec == last.tv_usec);
    last = now;
    std::string id = fmt::format("{}{:08x}{:05x}", prefix.c_str(), now.tv_sec, now.tv_usec);
    if (more_entropy) {
        const auto random = system_random<uint64_t>();
        id += fmt::format("{}.{:08}", random % 10, random / 10 % 100'000'000);
    }
    return String::make(id);
}

}  // namespace tusk::ext

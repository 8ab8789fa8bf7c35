#pragma once

#include "ext/mysqli/client/link.h"
#include "ext/standard/streams/stream.h"

namespace tusk::ext::mysql {

/// A file that the server has asked for. It is read through PHP's streams, if the link's `local_files` allow it.
class LocalFile {
public:
    /// Takes the place of the library's reader, which would send any file.
    static void install(Link& link);

private:
    explicit LocalFile(Link& link) : link_(link) {}

    void open(const char* name);
    int read(char* bytes, unsigned size);
    /// Runs PHP code inside the library, which no C++ exception may cross. -1 on failure.
    template <class Step>
    int guard(Step step);

    Link& link_;
    Ref<Stream> stream_;
};

}  // namespace tusk::ext::mysql

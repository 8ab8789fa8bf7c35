#include "ext/standard/streams/standard_streams.h"

#include <fcntl.h>
#include <unistd.h>

#include "ext/standard/streams/file_stream.h"
#include "ext/standard/streams/standard_streams.stub.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/extension_state.h"

namespace tusk::ext {
namespace {

class StandardStream : public FileStream {
public:
    explicit StandardStream(int descriptor) : FileStream(descriptor, descriptor == STDIN_FILENO ? "rb" : "wb") {}

protected:
    // The engine may still have something to say after it has closed the script's resources.
    void release() override {
        if (user_frame()) FileStream::release();
    }
};

struct StandardStreams : ExtensionState {
    Ref<Stream> streams[3] = {make_resource<StandardStream>(STDIN_FILENO), make_resource<StandardStream>(STDOUT_FILENO),
                              make_resource<StandardStream>(STDERR_FILENO)};
};

Value standard_stream(int descriptor, std::string_view uri) {
    const Ref<Stream>& stream = state<StandardStreams>().streams[descriptor];
    stream->uri = String::make(uri);
    stream->wrapper = locate_wrapper(*stream->uri).wrapper;
    return stream;
}

}  // namespace

void open_standard_streams() { state<StandardStreams>(); }

Value constant_STDIN() { return standard_stream(STDIN_FILENO, "php://stdin"); }
Value constant_STDOUT() { return standard_stream(STDOUT_FILENO, "php://stdout"); }
Value constant_STDERR() { return standard_stream(STDERR_FILENO, "php://stderr"); }

}  // namespace tusk::ext

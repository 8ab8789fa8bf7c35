#include "ext/date/exceptions.stub.h"

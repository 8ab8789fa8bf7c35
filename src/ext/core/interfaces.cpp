#include "ext/core/interfaces.stub.h"

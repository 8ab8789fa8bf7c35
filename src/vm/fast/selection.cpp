#include "vm/fast/selection.h"

namespace tusk::vm::fast {

Handler select(const Site& site) {
    switch (site.ins.op) {
        using enum Op;
        case Move:
        case PassVariable:
            if (const Handler several = select_arguments(site)) return several;
            [[fallthrough]];
        case Free:
        case LoadThis:
        case RequireThis:
        case Assign:
        case MakeReference:
        case BindReference:
        case UnsetVariable:
        case BindGlobal:
        case BindStatic:
        case GetConstant: return select_variable(site);
        case UpdateVariable:
        case Add:
        case Subtract:
        case Multiply:
        case Divide:
        case Modulo:
        case BitAnd:
        case BitOr:
        case BitXor:
        case ShiftLeft:
        case ShiftRight:
        case BitNot:
        case Spaceship:
        case Cast: return select_arithmetic(site);
        case Concat:
        case Join: return select_string(site);
        case IsTrue:
        case IsType:
        case IsEqual:
        case IsIdentical:
        case IsLess:
        case IsLessOrEqual:
        case IsInstance:
        case AssertionsEnabled:
        case Jump:
        case Coalesce:
        case Switch: return select_test(site);
        case CallIntrinsic: return select_intrinsic(site);
        case NewList:
        case NewRecord:
        case AddElement:
        case GetDimension:
        case GetListElement:
        case HasDimension:
        case DimensionPlace:
        case SetDimension:
        case UpdateDimension:
        case UnsetDimension: return select_array(site);
        case Checkpoint:
        case ForeachStart:
        case ForeachAdvance:
        case ForeachFetch:
        case Yield: return select_loop(site);
        case GetProperty:
        case HasProperty:
        case PropertyPlace:
        case SetProperty:
        case UpdateProperty: return select_property(site);
        case GetStatic:
        case StaticPlace:
        case SetStatic:
        case UpdateStatic:
        case GetClassConstant: return select_class_member(site);
        case FetchClass:
        case GetClassName: return select_class(site);
        case New:
        case InitFunction:
        case InitMethod:
        case InitStaticMethod:
        case InitCallable:
        case TakesReference: return select_callee(site);
        case Enter:
        case Call:
        case CallFunction:
        case MakeClosure:
        case CallFinally:
        case EndFinally:
        case LoadCaptures:
        case Return: return select_call(site);
        default: return nullptr;
    }
}

}  // namespace tusk::vm::fast

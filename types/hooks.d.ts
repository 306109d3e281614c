import "fvtt-types/configuration";

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig extends Dnd.HookConfig {}
  }
}

import "fvtt-types/configuration";

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig extends Dnd.HookConfig {
      /** Dice So Nice throws the dice of `context.user`. */
      diceSoNiceRollStart(messageId: string | null, context: { user: User }): void;
    }
  }
}

export { checkOp } from './signature';
export * from './verifier';
